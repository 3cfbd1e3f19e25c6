/** Has the browser save a file under its name. */
export function download(file: File): void {
  const href = URL.createObjectURL(file);
  downloadUrl(href, file.name);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Has the browser save what is at an address, by default under the name that the server gives. */
export function downloadUrl(href: string, name = ""): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
