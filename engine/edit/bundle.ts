/** Several documents as one file, from which each loads again with the text that it had. */
import { cleanText } from '../documents/load.ts';

export function bundleTexts(texts: readonly string[]): string {
  const parts = texts.map(cleanText).map((text, index) => {
    // Comments above a document's own `---` belong to it only if the one before has been ended.
    const separator = /^---(?:\s|$)/m.test(text) ? '...\n' : '---\n';
    return `${index === 0 ? '' : separator}${text}${text.endsWith('\n') ? '' : '\n'}`;
  });
  return parts.join('');
}

function bare(text: string): string {
  return cleanText(text)
    .trimEnd()
    .replace(/^---[ \t]*\n|\n\.\.\.$/g, '')
    .trimEnd();
}

/** Alike but for line ends, and the marks that part a document from its neighbours. */
export function sameText(one: string, other: string): boolean {
  return bare(one) === bare(other);
}
