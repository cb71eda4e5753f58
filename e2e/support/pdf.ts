import { extractText } from 'unpdf';

/** The text of all of a PDF's pages, with each run of white space as one space, since cells wrap their lines. */
export async function pdfText(bytes: Uint8Array): Promise<string> {
  const { text } = await extractText(new Uint8Array(bytes));
  return text.join(' ').replaceAll(/\s+/g, ' ');
}
