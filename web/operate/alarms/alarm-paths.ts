import type { AlarmItem } from '../../../server/protocol/index.ts';

export function actPath({ id }: AlarmItem, act: 'acknowledge' | 'shelve' | 'unshelve'): string {
  return `/alarms/${encodeURIComponent(id)}/${act}`;
}

/** The page of the phase or the batch that raised it. */
export function sourcePage({ phase, batch }: AlarmItem): string {
  if (phase === '') return '/jobs';
  return phase === batch ? `/batches/${batch}` : `/phases/${phase}`;
}

/** An alarm of the site has neither a unit nor a template. */
export function sourceName({ template }: AlarmItem): string {
  return template || 'Job Control';
}
