// Files in and out.

import { make } from "./dom";
import type { Engine } from "./engine";

/** The library refuses more than this too, but only once it is all in memory. */
const MAX_BYTES = 1 << 20;
const MAX_PIXELS = 512 * 512;

/** The browser decodes a PNG, which keeps a decoder out of the download. The library reads PPM. */
async function toPpm(file: File) {
  const image = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const { width, height } = image;
  if (width * height > MAX_PIXELS)
    throw new Error("this page takes pictures of at most 512 × 512 pixels");
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("this browser cannot read pictures");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  if (data.some((value, index) => index % 4 === 3 && value < 255)) {
    throw new Error("the picture has transparent pixels; save it with a background");
  }
  const pixels = data.filter((_, index) => index % 4 < 3);
  return new Blob([`P6 ${width} ${height} 255\n`, pixels]);
}

/** The text of the position in a file. A formula stays as it was written, with its names. */
export async function upload(file: File, game: string, engine: Engine) {
  if (file.size > MAX_BYTES) throw new Error("this page takes files of at most 1 MiB");
  if (game === "qbf") return file.text();
  const extension = file.name.toLowerCase().split(".").pop() ?? "";
  const [blob, format] = extension === "png" ? [await toPpm(file), "ppm"] : [file, extension];
  return engine.ask("convert", game, new Uint8Array(await blob.arrayBuffer()), format);
}

export function download(name: string, type: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
