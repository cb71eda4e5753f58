/** Tables of text on the pages of a PDF. PDFKit's own tables cannot change the font within a cell. */
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { Typeface, type Letter } from './fonts.ts';

/** Lengths are in points. Landscape A4. */
const PAGE = { width: 842, height: 595, margin: 36, footer: 16 };
const WIDTH = PAGE.width - 2 * PAGE.margin;
const BOTTOM = PAGE.height - PAGE.margin - PAGE.footer;
const PADDING = { x: 4, y: 3 };
const LEADING = 1.35;
const BOLD_OUTLINE_EM = 0.035;
const RULE = '#d5d8dd';
/** Each character is its own glyph of its own width, so that `->` is no arrow and lines can be measured by adding. */
const NO_SHAPING = { calt: false, liga: false, ccmp: false, kern: false, frac: false, numr: false, dnom: false };

export interface Style {
  size: number;
  colour: string;
  bold?: boolean;
  fill?: string;
}

export interface Box {
  text: string;
  /** Of the page's width, against the other boxes of its row. */
  share: number;
  style: Style;
}

function widthEm(letters: Letter[]): number {
  return letters.reduce((sum, letter) => sum + letter.widthEm, 0);
}

/** Breaks after a space or a slash, or anywhere in a word that is longer than the line. */
function wrap(letters: Letter[], roomEm: number): Letter[][] {
  const lines: Letter[][] = [];
  let [start, breakAt, usedEm] = [0, 0, 0];
  letters.forEach((letter, index) => {
    if (usedEm + letter.widthEm > roomEm && index > start && letter.text !== ' ') {
      const end = breakAt > start ? breakAt : index;
      lines.push(letters.slice(start, end));
      [start, usedEm] = [end, widthEm(letters.slice(end, index))];
    }
    usedEm += letter.widthEm;
    if (letter.text === ' ' || letter.text === '/') breakAt = index + 1;
  });
  return [...lines, letters.slice(start)];
}

export class Sheets {
  readonly #pdf: PDFKit.PDFDocument;
  readonly #face = new Typeface();
  #y = PAGE.margin;
  #headings: Box[] | null = null;

  constructor(title: string) {
    const info = { Title: title, Creator: 'Phaseline' };
    this.#pdf = new PDFDocument({ size: [PAGE.width, PAGE.height], margin: 0, bufferPages: true, info });
  }

  /** Leaves some space, and goes to a new page unless `needed` is left below it. */
  space(height: number, needed = 0): void {
    this.#y += height;
    if (this.#y + needed > BOTTOM) this.#newPage();
  }

  /** The headings come again on every page. */
  table(headings: Box[] | null, rows: Box[][]): void {
    if (headings) this.row(headings);
    this.#headings = headings;
    for (const row of rows) {
      this.row(row);
      this.#pdf
        .moveTo(PAGE.margin, this.#y)
        .lineTo(PAGE.margin + WIDTH, this.#y)
        .lineWidth(0.4)
        .stroke(RULE);
    }
    this.#headings = null;
  }

  /** A row is kept on one page unless it would fill more than half of one. */
  row(boxes: Box[]): void {
    const cells = this.#measure(boxes);
    const lineHeight = Math.max(...boxes.map(({ style }) => style.size)) * LEADING;
    const count = Math.max(...cells.map(({ lines }) => lines.length));
    const kept = count * lineHeight < PAGE.height / 2 ? count : 1;
    const fitting = (): number => Math.floor((BOTTOM - this.#y - 2 * PADDING.y) / lineHeight);
    for (let first = 0; first < count;) {
      if (fitting() < kept) this.#newPage();
      const taken = Math.min(fitting(), count - first);
      const height = taken * lineHeight + 2 * PADDING.y;
      for (const { x, width, style, lines } of cells) {
        if (style.fill) this.#pdf.rect(x, this.#y, width, height).fill(style.fill);
        lines.slice(first, first + taken).forEach((line, index) => {
          this.#draw(line, x + PADDING.x, this.#y + PADDING.y + index * lineHeight, style);
        });
      }
      this.#y += height;
      first += taken;
    }
  }

  /** Puts the footer and its number on every page, and ends the document. */
  finish(footer: string, style: Style): Promise<Buffer> {
    const { count } = this.#pdf.bufferedPageRange();
    const lines = wrap(this.#face.spell(footer), (WIDTH * 0.9) / style.size);
    const top = BOTTOM + PAGE.footer / 2;
    for (let page = 0; page < count; page++) {
      this.#pdf.switchToPage(page);
      lines.forEach((line, index) =>
        this.#draw(line, PAGE.margin + PADDING.x, top + index * style.size * LEADING, style),
      );
      const number = this.#face.spell(`Page ${page + 1} of ${count}`);
      this.#draw(number, PAGE.margin + WIDTH - PADDING.x - widthEm(number) * style.size, top, style);
    }
    this.#pdf.end();
    return buffer(this.#pdf);
  }

  #newPage(): void {
    this.#pdf.addPage();
    this.#y = PAGE.margin;
    if (this.#headings) this.row(this.#headings);
  }

  #measure(boxes: Box[]): { x: number; width: number; style: Style; lines: Letter[][] }[] {
    const shares = boxes.reduce((sum, { share }) => sum + share, 0);
    let right = PAGE.margin;
    return boxes.map(({ text, share, style }) => {
      const width = (WIDTH * share) / shares;
      const roomEm = (width - 2 * PADDING.x) / style.size;
      right += width;
      return {
        x: right - width,
        width,
        style,
        lines: text.split(/\r?\n/).flatMap((line) => wrap(this.#face.spell(line), roomEm)),
      };
    });
  }

  #draw(line: Letter[], left: number, top: number, { size, colour, bold = false }: Style): void {
    if (bold) this.#pdf.strokeColor(colour).lineWidth(size * BOLD_OUTLINE_EM);
    let [x, start] = [left, 0];
    line.forEach(({ font }, index) => {
      if (line[index + 1]?.font === font) return;
      const run = line.slice(start, index + 1);
      // PDFKit takes an open font and features to turn off, though its published types have neither.
      this.#pdf
        .font(font as never, size)
        .fillColor(colour)
        .text(run.map(({ text }) => text).join(''), x, top + size, {
          lineBreak: false,
          fill: true,
          stroke: bold,
          baseline: 'alphabetic',
          features: { ...NO_SHAPING } as never,
        });
      x += widthEm(run) * size;
      start = index + 1;
    });
  }
}
