"""Reading ten times the rows should take about ten times as long."""

import random
import time

from tourney.entries.sheets import read_sheet


def sheet(rows):
    chance = random.Random(rows)

    def name():
        return " ".join("".join(chance.choices("aeiouklmnrst", k=6)).title() for _word in range(2))

    lines = (f"{name()},{name()},{9000000000 + row},{name()},40,{6 * 10**11 + row}" for row in range(rows))
    return "\n".join(["Team,Player 1,Phone,Player 2,Paid,UTR", *lines]).encode()


def seconds(rows):
    data = sheet(rows)
    start = time.process_time()
    assert len(read_sheet(data).entries) == rows
    return time.process_time() - start


def main():
    seconds(10)
    small, large = seconds(1_000), seconds(10_000)
    print(f"Reading 10,000 rows: {large:.2f} s, {large / small:.1f} times as long as 1,000 rows")


if __name__ == "__main__":
    main()
