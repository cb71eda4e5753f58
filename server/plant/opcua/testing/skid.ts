/** A unit whose tags are named after their nodes, and what tests expect of it. */
import { expect, onTestFinished, vi } from 'vitest';
import type { Scalar, ScalarType, UnitConnection, UnitService } from '../../../../engine/documents/model.ts';
import type { Device } from '../../device.ts';
import type { OpcuaClients } from '../index.ts';

export const id = (name: string): string => `nsu=urn:skid;s=${name}`;
export const allowed = (): undefined => undefined;
export const bad = (reason: RegExp): unknown => ({ good: false, reason: expect.stringMatching(reason) });
export const until = (check: () => unknown): Promise<unknown> => vi.waitFor(check, { timeout: 40_000, interval: 20 });

export function shows(device: Device, address: string, value: Scalar): Promise<unknown> {
  return until(() => expect(device.read(address)).toEqual({ good: true, value }));
}

export function openSkid(
  clients: OpcuaClients,
  connection: UnitConnection,
  nodes: (readonly [name: string, type: ScalarType, ...unknown[]])[],
  offers: UnitService[] = [],
): Device {
  const alike = { writable: true, momentary: false, initial: 0 };
  const tags = nodes.map(([address, type]) => ({ address, type, path: address, nodeId: id(address), ...alike }));
  const rest = { simulated: false, paths: [], model: null, services: [], safeState: null };
  const device = clients.open({ name: 'skid', tags, offers, connection, ...rest });
  onTestFinished(() => device.close());
  return device;
}
