/** The way by which an author has drilled down. It is in the address, as `via=Kind/name/step` for each document above. */
import { useParams, useSearchParams } from 'wouter';
import { documentPath, kindNamed, type DocumentKey } from '../library/kinds.ts';

export interface Visit extends DocumentKey {
  /** The step that it is opened from. */
  step: string;
}

interface Trail {
  /** Outermost first. Each address selects the step that was opened there. */
  above: { name: string; href: string }[];
  hrefDownTo: (visit: Visit) => string;
}

function hrefOf(key: DocumentKey, via: readonly string[], step?: string): string {
  const query = new URLSearchParams(via.map((each) => ['via', each]));
  if (step) query.set('step', step);
  return `/edit${documentPath(key)}?${query}`;
}

export function useTrail(): Trail {
  const here = useParams<{ kind: string; name: string }>();
  const via = useSearchParams()[0].getAll('via');
  return {
    above: via.flatMap((stop, index) => {
      const [written = '', name, step] = stop.split('/');
      const kind = kindNamed(written);
      return kind && name ? { name, href: hrefOf({ kind, name }, via.slice(0, index), step) } : [];
    }),
    hrefDownTo: (visit) => hrefOf(visit, [...via, `${here.kind}/${here.name}/${visit.step}`]),
  };
}
