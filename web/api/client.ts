import type { Page, ProblemDocument } from '../../server/protocol/index.ts';
import { ApiError, unanswered } from './api-error.ts';
import { useLink } from './link.ts';

const NOT_SENT = 'Nothing was sent, as the server could not be reached.';

/** Told of every 401, which may mean a wrong password or an ended session. */
export const unauthorized = new EventTarget();

/** Paths are below `/api/v1`. Anything but success throws an `ApiError`. */
export function get<Answer>(path: string): Promise<Answer> {
  return request(path, {}, 'The server cannot be reached.');
}

/** Follows `next` through a list, for at most `pages` pages. */
export async function getPages<Item>(path: string, pages: number): Promise<Page<Item>> {
  const list = await get<Page<Item>>(path);
  for (let fetched = 1; fetched < pages && list.next !== null; fetched++) {
    const page = await get<Page<Item>>(
      `${path}${path.includes('?') ? '&' : '?'}after=${encodeURIComponent(list.next)}`,
    );
    list.items.push(...page.items);
    list.next = page.next;
  }
  return list;
}

export async function getAll<Item>(path: string): Promise<Item[]> {
  return (await getPages<Item>(path, Infinity)).items;
}

export function post<Answer>(path: string, body: unknown = {}): Promise<Answer> {
  return send(path, 'application/json', JSON.stringify(body));
}

export function postYaml<Answer>(path: string, text: string): Promise<Answer> {
  return send(path, 'application/yaml', text);
}

/** A write is never queued or retried: it goes now, or the user is told. */
async function send<Answer>(path: string, type: string, body: string): Promise<Answer> {
  if (useLink.getState().state === 'lost') throw unanswered(NOT_SENT);
  const abandon = new AbortController();
  const stopWatching = useLink.subscribe(({ state }) => state === 'lost' && abandon.abort());
  try {
    // A frozen server's system would take the write and hand it over at the thaw, so the server answers first.
    await fetch('/healthz', { method: 'HEAD', signal: abandon.signal }).catch(() => {
      throw unanswered(NOT_SENT);
    });
    return await request<Answer>(
      path,
      { method: 'POST', headers: { 'Content-Type': type }, body, signal: abandon.signal },
      'The server did not answer, so this may not have been carried out. It will not be sent again.',
    );
  } finally {
    stopWatching();
  }
}

async function request<Answer>(path: string, init: RequestInit, ifUnanswered: string): Promise<Answer> {
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(`/api/v1${path}`, init);
    answer = response.status === 204 ? undefined : await response.json();
  } catch {
    throw unanswered(ifUnanswered);
  }
  if (response.ok) return answer as Answer;
  if (response.status === 401 && path !== '/me') unauthorized.dispatchEvent(new Event('refused'));
  throw new ApiError(answer as ProblemDocument);
}
