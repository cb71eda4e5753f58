export interface Position {
  line: number;
  column: number;
}

/** A part of a file, which turns its own offsets into the file's lines and columns. Both count from 1. */
export class SourceText {
  readonly text: string;
  readonly #firstLine: number;
  readonly #lineStarts = [0];

  constructor(text: string, firstLine: number) {
    this.text = text;
    this.#firstLine = firstLine;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.#lineStarts.push(at + 1);
  }

  get lineCount(): number {
    return this.#lineStarts.length;
  }

  positionAt(offset: number): Position {
    let [low, high] = [0, this.#lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: this.#firstLine + low, column: offset - (this.#lineStarts[low] ?? 0) + 1 };
  }

  /** The offset just past the last character of the line that `offset` is on. */
  lineEnd(offset: number): number {
    return this.#endOf(this.positionAt(offset).line - this.#firstLine);
  }

  /** Undefined for a line of the file that is outside this part. */
  line(line: number): string | undefined {
    const index = line - this.#firstLine;
    const start = this.#lineStarts[index];
    return start === undefined ? undefined : this.text.slice(start, this.#endOf(index));
  }

  #endOf(index: number): number {
    return (this.#lineStarts[index + 1] ?? this.text.length + 1) - 1;
  }
}
