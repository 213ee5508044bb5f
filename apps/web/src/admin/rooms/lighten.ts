const LIGHT_ENOUGH = 1024 * 1024;
/** More than a site keeps. */
const LONGEST_SIDE = 2400;

/** Shrinks a heavy picture before it travels over a hotel's Wi-Fi. What the browser cannot read is left to the site. */
export async function lighten(file: File): Promise<Blob> {
  if (file.size <= LIGHT_ENOUGH) return file;
  try {
    const picture = await createImageBitmap(file);
    const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
    const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
    const context = canvas.getContext('2d');
    if (!context) return file;
    context.fillStyle = 'white';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = 'high';
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    picture.close();
    return await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.9 });
  } catch {
    return file;
  }
}
