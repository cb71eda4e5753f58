/** Edits above the phase, where a chart is a sequence of child elements. */
export { bind, bindingPath, childParameters, findStored, passUp, rebind, type Desk } from './bindings.ts';
export { copyChildren, duplicateChildren, pasteChildren } from './clipboard.ts';
export { fixesFor } from './fixes.ts';
export { renameChild, renameParameter, sameName } from './references.ts';
export { budgetOf, runOrder, type OrderedElement } from './run-order.ts';
export { addChild, addInline, moveChild, removeChildren, setChild, startedWith, stepNamed } from './steps.ts';
