/** Stored programs run on every later release. Add to what is pinned here, and change none of it. */
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { HOST_BUILTINS, OPCODES } from './program.ts';
import { OPERATIONS } from './run/operations.ts';
import { Rig } from './testing/driver.ts';

function expectPinned(actual: [name: string, id: number][], pinned: string): void {
  expect(actual.map(([name, id]) => `${id}:${name}`)).toEqual(pinned.split(/\s+/));
}

it('keeps the opcodes', () => {
  const pinned = `1:move 2:operate 3:build 4:get 5:set 6:jump 7:jumpIfTrue 8:jumpIfFalse 9:jumpIf 10:loop 11:call
    12:return 13:host 14:stepTime 15:stepActive`;
  expectPinned(Object.entries(OPCODES), pinned);
});

it('keeps the ids of the builtins', () => {
  const pinned = `0:READ 1:WRITE 2:WAIT 3:MESSAGE 4:PROMPT 5:PROMPT_CHOICE 6:PROMPT_TEXT 7:PROMPT_VALUE 8:AWAIT_RESULT
    9:CALL_SERVICE 10:MTP_COMMAND 11:MTP_SET 12:MTP_STATE 13:COMMAND 14:MODE 15:STEP_ACTIVE`;
  expectPinned(
    HOST_BUILTINS.map((name, id) => [name, id]),
    pinned,
  );
});

it('keeps the ids of the operations', () => {
  const pinned = `1:addInteger 2:subtractInteger 3:multiplyInteger 4:divideInteger 5:modulo 6:add 7:subtract 8:multiply
    9:divide 10:power 11:negate 12:equal 13:unequal 14:less 15:atMost 16:greater 17:atLeast 18:not 19:and
    20:or 21:xor 22:complement 23:shiftLeft 24:shiftRight 25:rotateLeft 26:rotateRight 27:getBit 28:setBit
    29:abs 30:sqrt 31:ln 32:log 33:exp 34:sin 35:cos 36:tan 37:asin 38:acos 39:atan 40:atan2 41:truncate
    42:round 43:min 44:max 45:select 46:length 47:left 48:right 49:mid 50:concat 51:insert 52:delete
    53:replace 54:find 55:format 56:formatTime 57:toNumber 58:toBool 59:toTime 60:secondsToMs
    61:roundToNanosecond 62:ordinal 63:needBool 64:needNumber 65:needWhole 66:needString 67:fit 68:fitLength
    69:offset 70:canonical 71:lowerBound 72:dwell 73:stride 74:isPast 75:inOrder`;
  expectPinned(
    Object.entries(OPERATIONS).map(([name, [id]]) => [name, id]),
    pinned,
  );
});

function restore(): Rig {
  const { program, task, variables } = JSON.parse(
    readFileSync(new URL('testing/fixtures/format-1.json', import.meta.url), 'utf8'),
  );
  return Object.assign(new Rig(program), { task, variables });
}

it('finishes a task of format 1 that was stored in a WAIT, in a function, in a loop', () => {
  const rig = restore();
  expect(rig.run().kind).toBe('done');
  expect(rig.calls).toEqual(['WAIT(2000)', 'MESSAGE(6 of 60)']);
  expect(rig.shown()).toEqual({
    total: 6,
    i: 3,
    given: [
      { litres: 3, hold: 2 },
      { litres: 3, hold: 2 },
    ],
  });
});

it('refuses a format that it does not know', () => {
  const rig = restore();
  Object.assign(rig.program, { format: 99 });
  expect(() => rig.run()).toThrow('format 99');
});
