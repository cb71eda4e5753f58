/** Bit operations on whole numbers, in two's complement at a type's width. */
import { fault } from './fault.ts';

export function exact(value: number): number {
  return Number.isSafeInteger(value) ? value : fault('integer overflow: the result is past 2^53');
}

function atWidth(pattern: bigint, bits: number, signed: boolean): number {
  return exact(Number(signed ? BigInt.asIntN(bits, pattern) : BigInt.asUintN(bits, pattern)));
}

function patternOf(value: number, bits: number): bigint {
  return BigInt.asUintN(bits, BigInt(value));
}

function places(count: number): number {
  return count >= 0 ? count : fault(`cannot shift or rotate by ${count} places`);
}

function areSmall(a: number, b: number): boolean {
  return (a | 0) === a && (b | 0) === b;
}

export function and(a: number, b: number): number {
  return areSmall(a, b) ? a & b : exact(Number(BigInt(a) & BigInt(b)));
}

export function or(a: number, b: number): number {
  return areSmall(a, b) ? a | b : exact(Number(BigInt(a) | BigInt(b)));
}

export function xor(a: number, b: number): number {
  return areSmall(a, b) ? a ^ b : exact(Number(BigInt(a) ^ BigInt(b)));
}

export function not(value: number, bits: number, signed: boolean): number {
  return atWidth(~BigInt(value), bits, signed);
}

export function shiftLeft(value: number, count: number, bits: number, signed: boolean): number {
  const shifted = BigInt(value) << BigInt(Math.min(places(count), bits));
  // A 64-bit integer ends at 2^53, so a bit that is shifted out of one has overflowed on its way.
  return bits === 64 ? exact(Number(shifted)) : atWidth(shifted, bits, signed);
}

export function shiftRight(value: number, count: number, bits: number, signed: boolean): number {
  return atWidth(patternOf(value, bits) >> BigInt(Math.min(places(count), bits)), bits, signed);
}

export function rotateLeft(value: number, count: number, bits: number, signed: boolean): number {
  const pattern = patternOf(value, bits);
  const by = BigInt(places(count) % bits);
  return atWidth((pattern << by) | (pattern >> (BigInt(bits) - by)), bits, signed);
}

export function rotateRight(value: number, count: number, bits: number, signed: boolean): number {
  return rotateLeft(value, bits - (places(count) % bits), bits, signed);
}

export function getBit(value: number, bit: number): boolean {
  return Math.floor(value / 2 ** bit) % 2 !== 0;
}

export function setBit(on: boolean, value: number, bit: number, bits: number, signed: boolean): number {
  const mask = 1n << BigInt(bit);
  return atWidth(on ? BigInt(value) | mask : BigInt(value) & ~mask, bits, signed);
}
