export interface AdminSchema {}

export type AdminFact = never;
