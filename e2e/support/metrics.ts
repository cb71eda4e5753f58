import { expect } from '@playwright/test';
import type { Client } from './api-client.ts';

/** Each series of `/metrics` with its value, under its name and labels as they are written. */
export async function scrape({ url, headers }: Client): Promise<Record<string, number>> {
  const response = await fetch(`${url}/metrics`, { headers });
  expect(response.headers.get('content-type')).toMatch(/^text\/plain;.*version=0\.0\.4/);
  const series = (await response.text()).matchAll(/^([^#\n].*) (\S+)$/gm);
  return Object.fromEntries([...series].map(([, name, value]) => [name, Number(value)]));
}
