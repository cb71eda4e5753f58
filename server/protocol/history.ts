/** `GET /history?tag=ADDRESS[&tag=…]&from=&to=` gives one for each tag. */
export interface TagSeries {
  address: string;
  /** Each value holds until the next. Null is a time for which nothing is known. */
  points: [wallMs: number, value: number | null][];
}
