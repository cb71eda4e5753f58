/** Two ways to make a real process's writes fail in the kernel. Both need Linux. */
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { temporaryFolder } from './server.ts';

export interface Disk {
  folder: string;
  /** What SQLite says of it while it is full. */
  complaint: string;
  fill(pid: number): void;
  free(pid: number): void;
}

/** Lowers the process's soft limit on the size of files, and raises it again. That needs no privilege. */
export function limitedDisk(): Disk {
  const limit = (pid: number, bytes: string) => execFileSync('prlimit', ['--pid', String(pid), `--fsize=${bytes}:`]);
  return {
    folder: temporaryFolder(),
    complaint: 'disk I/O error',
    fill: (pid) => limit(pid, '0'),
    free: (pid) => limit(pid, 'unlimited'),
  };
}

const TMPFS_BYTES = 64 * 2 ** 20;

/** A file system of its own, which really runs out of space. Mounting it needs root. */
export function smallDisk(): Disk & { unmount(): void } {
  const folder = temporaryFolder();
  const ballast = join(folder, 'ballast');
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${TMPFS_BYTES}`, 'tmpfs', folder]);
  return {
    folder,
    complaint: 'database or disk is full',
    fill: () => expect(() => writeFileSync(ballast, Buffer.alloc(TMPFS_BYTES))).toThrow('ENOSPC'),
    free: () => rmSync(ballast),
    unmount: () => execFileSync('umount', ['--lazy', folder]),
  };
}
