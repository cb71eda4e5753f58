/** The value holds until the next point. Null begins a time for which nothing is known. */
export type TagPoint = [wallMs: number, value: number | null];

/** `GET /history?tag=ADDRESS[&tag=…]&from=&to=` gives one for each tag. */
export interface TagSeries {
  address: string;
  /** The first is at `from`. TRUE is 1 and FALSE is 0. */
  points: TagPoint[];
}
