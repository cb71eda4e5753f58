import type { RunSummary } from '../../../server/protocol/index.ts';

/** Without `path` the page follows the running phase. The empty path is the recipe itself. */
export function batchAddress(id: string, path?: string): string {
  const page = `/batches/${encodeURIComponent(id)}`;
  if (path === undefined) return page;
  return path === '' ? `${page}?at=recipe` : `${page}/${path.split('/').map(encodeURIComponent).join('/')}`;
}

export function runAddress({ kind, id }: Pick<RunSummary, 'kind' | 'id'>): string {
  return kind === 'batch' ? batchAddress(id) : `/phases/${id}`;
}
