import { KINDS_BELOW } from '../documents/levels.ts';
import type { DocumentKind, FieldPath } from '../documents/model.ts';
import { didYouMean, quote } from '../documents/spelling.ts';
import type { Review } from './review.ts';

const RUNNABLE_KINDS: readonly DocumentKind[] = [...KINDS_BELOW.Recipe, 'Recipe'];

/** There is a document of this kind and name. `otherKind` gives the hint for where the name is another kind's. */
export function checkReference(
  { kind, name }: { kind: DocumentKind; name: string },
  path: FieldPath,
  review: Review,
  otherKind: (kind: DocumentKind) => string | undefined = () => undefined,
): void {
  const { catalogue } = review;
  if (catalogue.of(kind).has(name) || catalogue.kindless.has(name)) return;
  const namesake = RUNNABLE_KINDS.find((each) => catalogue.of(each).has(name));
  const hint =
    (namesake && otherKind(namesake)) ??
    didYouMean(review.nearest(name, catalogue.of(kind).keys())) ??
    'Give the file that holds it along with this one.';
  review.report({ code: 'unknown-template', message: `There is no ${kind} named ${quote(name)}`, hint, path });
}
