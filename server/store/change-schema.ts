export interface ChangeSchema {}

export type ChangeFact = never;
