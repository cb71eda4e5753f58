/** Which embedded font draws each character. Every family comes in slices, and only those that are needed are opened. */
import { createRequire } from 'node:module';
import { openSync, type Font } from 'fontkit';

/** In order of preference. */
const FAMILIES = ['inter', 'noto-sans-sc', 'noto-sans-kr'];
const WEIGHT = 400;

const require = createRequire(import.meta.url);

const SLICES = FAMILIES.flatMap((family) => {
  const ranges = require(`@fontsource-variable/${family}/unicode.json`) as Record<string, string>;
  // As in CSS, the last slice that covers a character has it.
  return Object.entries(ranges)
    .reverse()
    .map(([slice, list]) => ({
      file: `@fontsource-variable/${family}/files/${family}-${slice.replace(/[[\]]/g, '')}-wght-normal.woff2`,
      ranges: list.split(',').map((range) =>
        range
          .slice('U+'.length)
          .split('-')
          .map((hex) => parseInt(hex, 16)),
      ),
    }));
});

/** A font may have a glyph for these, but a reader would not see it. */
const INVISIBLE = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u;

export interface Letter {
  text: string;
  font: Font;
  widthEm: number;
}

/** For one document. There is one weight, since PDFKit takes two weights of a variable font for the same font. */
export class Typeface {
  readonly #fonts = new Map<string, Font>();
  readonly #letters = new Map<string, Letter[]>();

  /** A character that no font has is spelled as its code point, such as `[U+0E01]`. */
  spell(text: string): Letter[] {
    return Array.from(text).flatMap((character) => {
      const letters = this.#letters.get(character) ?? this.#lettersFor(character);
      this.#letters.set(character, letters);
      return letters;
    });
  }

  #lettersFor(text: string): Letter[] {
    const point = text.codePointAt(0) ?? 0;
    for (const { file, ranges } of INVISIBLE.test(text) ? [] : SLICES) {
      if (!ranges.some(([first = 0, last = first]) => point >= first && point <= last)) continue;
      const font = this.#open(file);
      if (font.hasGlyphForCodePoint(point))
        return [{ text, font, widthEm: font.glyphForCodePoint(point).advanceWidth / font.unitsPerEm }];
    }
    return this.spell(`[U+${point.toString(16).toUpperCase().padStart(4, '0')}]`);
  }

  #open(file: string): Font {
    const font = this.#fonts.get(file) ?? (openSync(require.resolve(file)) as Font).getVariation({ wght: WEIGHT });
    this.#fonts.set(file, font);
    return font;
  }
}
