/** The scope is part of it, since a response is kept by its scope after the order has gone. */
export function jobAddress(scope: string, id: string): string {
  return `/jobs/${encodeURIComponent(scope)}/${encodeURIComponent(id)}`;
}

export function scopeAddress(scope: string): string {
  return `/jobs?scope=${encodeURIComponent(scope)}`;
}

/** Below `/api/v1`. */
export function stationPath(scope: string): string {
  return `/jobs/scopes/${encodeURIComponent(scope)}`;
}
