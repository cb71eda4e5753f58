const ROWS_PER_INSERT = 100;

export async function inChunks<Row>(rows: Row[], insert: (rows: Row[]) => Promise<unknown>): Promise<void> {
  for (let first = 0; first < rows.length; first += ROWS_PER_INSERT) {
    await insert(rows.slice(first, first + ROWS_PER_INSERT));
  }
}
