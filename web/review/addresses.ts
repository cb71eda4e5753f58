export function reviewAddress(batch: string): string {
  return `/review/${encodeURIComponent(batch)}`;
}

export function recordAddress(batch: string): string {
  return `/records/${encodeURIComponent(batch)}`;
}

export function gapAddress(id: string): string {
  return `/control-gaps/${encodeURIComponent(id)}`;
}
