export interface ReviewSchema {}

export type ReviewFact = never;
