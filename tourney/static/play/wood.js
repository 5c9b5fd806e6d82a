// Planks of wood, grown from noise so that there is no picture to load. The grain runs left to right.

function speck(x, y) {
  let bits = Math.imul(x, 374761393) + Math.imul(y, 668265263);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

function noise(x, y) {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const ease = (part) => part * part * (3 - 2 * part);
  const along = ease(x - column);
  const edge = (at) => speck(column, at) * (1 - along) + speck(column + 1, at) * along;
  return edge(row) + (edge(row + 1) - edge(row)) * ease(y - row);
}

/** `light` and `dark` are [red, green, blue], and `spacing` is the pixels between growth rings. */
export function plank(width, height, light, dark, spacing) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const image = new ImageData(width, height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const sweep = noise(x / 260, y / 110);
      const rings = y / spacing + 4.5 * sweep + 0.5 * noise(x / 70, y / 18);
      const late = (rings - Math.floor(rings)) ** 3;
      const shade = 0.3 * late + 0.3 * noise(x / 46, y * 0.8) + 0.3 * sweep + 0.1 * speck(x >> 2, y);
      for (let part = 0; part < 3; part++) image.data[at + part] = light[part] + (dark[part] - light[part]) * shade;
      image.data[at + 3] = 255;
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}
