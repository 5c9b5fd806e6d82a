"""Reading and writing the files of SoL, the program that most federations have used."""
