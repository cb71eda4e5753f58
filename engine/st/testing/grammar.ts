/** ST that parses, over a few names of every sort of type, so that much of it reaches the compiler and the machine. */
import fc from 'fast-check';
import { LIBRARY } from '../index.ts';

const words = (list: string) => fc.constantFrom(...list.split(' '));

/** Fills each gap of a template with a value of the arbitrary in it. */
function text(parts: TemplateStringsArray, ...gaps: fc.Arbitrary<string>[]): fc.Arbitrary<string> {
  return fc.tuple(...gaps).map((values) => String.raw({ raw: parts }, ...values));
}

const literal = words(
  `0 1 2 -1 64 2.5 1E308 9007199254740991 16#FF TRUE FALSE T#1s T#-1d '' 'a' 'tank.PV' 'typed.CMD' 'mix' R C#G BYTE#129 INT#-3`,
);
const type = words('INT SINT ULINT WORD REAL BOOL TIME STRING STRING[2] C S');
const operator = words('+ - * / MOD ** = <> < >= AND OR XOR');

const rules = fc.letrec<Record<'place' | 'value' | 'call' | 'statement' | 'block', string>>((tie) => {
  const [place, value, block] = [tie('place'), tie('value'), tie('block')];
  const small = { depthSize: 'small', maxDepth: 4, depthIdentifier: 'st' } as const;
  const libraryCalls = [...LIBRARY.values()].map(({ name, parameters }) =>
    fc.tuple(...parameters.map(() => value)).map((args) => `${name}(${args.join(', ')})`),
  );
  return {
    place: fc.oneof(small, words('n n r r t b w x s s.a s.c w.3 small peak'), text`s.a[${value}]`),
    call: fc.oneof(fc.oneof(...libraryCalls), text`F(${value}, s)`, text`F(s := s, o => ${place})`),
    value: fc.oneof(
      small,
      { weight: 4, arbitrary: fc.oneof(literal, place, words("target mix.T fill.X READ('tank.PV')")) },
      text`(${value} ${operator} ${value})`,
      text`${words('- NOT')} ${value}`,
      tie('call'),
    ),
    statement: fc.oneof(
      small,
      { weight: 4, arbitrary: text`${fc.oneof(place, words('x y'))} := ${value};` },
      text`${tie('call')};`,
      words('EXIT; CONTINUE; RETURN; ;'),
      text`IF ${fc.oneof(words('b'), value)} THEN ${block} ELSE ${block} END_IF`,
      text`CASE ${fc.oneof(words('n'), value)} OF 0..1: ${block} ELSE ${block} END_CASE`,
      text`FOR n := 0 TO ${value} BY ${fc.oneof(words('1'), value)} DO ${block} END_FOR`,
      text`WHILE ${fc.oneof(words('TRUE'), value)} DO ${block} END_WHILE`,
      text`REPEAT ${block} UNTIL b END_REPEAT`,
    ),
    block: fc.array(tie('statement'), { maxLength: 2 }).map((statements) => statements.join(' ')),
  };
});

const LOCALS = 'n : INT; r : REAL; t : STRING; b : BOOL; w : WORD;';
const TYPES = 'TYPE C : (R, G := 2); S : STRUCT a : ARRAY[0..1] OF INT; c : C; END_STRUCT END_TYPE';
const mostly = (usual: string, other: fc.Arbitrary<string>) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant(usual) }, other);
const declaration = fc.oneof(
  text`x : ${type} := ${rules.value};`,
  text`x : ARRAY[${literal}..${literal}] OF ${type} := [${words('0 1 2')}(${literal})];`,
);

export const grammaticalSt = fc.record({
  functions: text`${fc.constant(TYPES)} FUNCTION F : ${mostly('REAL', type)} VAR_INPUT i : ${mostly('INT', type)} := 1; END_VAR
    VAR_IN_OUT s : S; END_VAR VAR_OUTPUT o : INT; END_VAR VAR ${fc.constant(LOCALS)} END_VAR ${mostly('F := i;', rules.block)} END_FUNCTION`,
  action: text`VAR s : S; ${fc.constant(LOCALS)} ${mostly('', declaration)} END_VAR ${rules.statement}`,
  condition: mostly('', rules.value),
});
