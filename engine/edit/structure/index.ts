/** Edits of a chart's structure. Each may be asked for its verdict alone: nothing is changed until its result is applied. */
export { decline } from '../edit.ts';
export { addSubChart, createChart, removeChart, removeSubChart } from './charts.ts';
export { copy, duplicate, paste, readCopied, writeCopied } from './clipboard.ts';
export { addInterlock, link, linkTargets, makeInitial, type LinkKind } from './connect.ts';
export { cut } from './cut.ts';
export { addBranch, addDivergence, flipDivergence, moveBranch } from './divergences.ts';
export { insertStep, insertStepBefore } from './insert.ts';
export { remove } from './remove.ts';
export { siteOf, type StructureEdit } from './site.ts';
export { waysOf } from './ways.ts';
