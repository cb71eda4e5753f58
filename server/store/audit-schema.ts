export interface AuditSchema {}

export type AuditFact = never;
