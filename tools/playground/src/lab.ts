// What a lab is to the page, and what it is called.

export interface Lab {
  text: string;
  /** Its key on the shelf. A file, a link, a worksheet or a new lab has none until it is edited. */
  id?: string;
  /** The name of the file that it came from. */
  file?: string;
  /** A title given with Rename, which takes the place of its first line. */
  title?: string;
}

/** The longest lab that the page takes, in characters. */
export const largestLab = 2 ** 20;
export const tooLarge = "This page takes labs of up to 1 MiB. Use the heaplab command for more.";

const longestHeading = 70;

export function titleOf({ text, file, title }: Lab): string {
  if (title) return title;
  const [, marks = "", words = ""] = /^([\s#/]*)(.*)/.exec(text) ?? [];
  const heading = words.slice(0, longestHeading).trim();
  if (file === undefined) return heading || "Untitled";
  const isComment = heading !== "" && marks.trim() !== "";
  return isComment ? `${heading} · ${file}` : file;
}

/** A file keeps its name, since a worksheet is handed in under the name that it came with. */
export function fileNameOf(lab: Lab): string {
  const name = lab.title ?? lab.file ?? titleOf(lab);
  return name.replace(/[\\/:*?"<>|]/g, "").replace(/(\.lab)?$/i, ".lab");
}
