/** What the service says about things, and what it must be told of those that are declared outside the ST. */
import type { Variable } from '../check/bound.ts';
import type { HostBuiltin } from '../machine.ts';

/** Plain text, all of it. */
export interface Help {
  /** One line, as ST would declare it. */
  heading: string;
  paragraphs: string[];
}

export interface Term extends Help {
  name: string;
  /** A few words to stand beside the name in a list. */
  detail: string;
}

/** What the strings of `CALL_SERVICE` and the MTP builtins may name. `isMtp` tells which sort of service is meant. */
export interface ServiceGlossary {
  units(isMtp: boolean): Term[];
  services(unit: string, isMtp: boolean): Term[];
  parameters(unit: string, service: string): Term[];
}

export interface Glossary {
  services: ServiceGlossary;
  /** Of a parameter or an output. */
  variable(variable: Variable): Term | undefined;
  step(id: number): Term | undefined;
  /** What a tag path may start with. */
  roles(): Term[];
  tags(role: string): (Term & { writable: boolean })[];
  tag(path: string): Term | undefined;
  /** Whether this ST may call a builtin. A unit's own has only a few. */
  allows(builtin: HostBuiltin): boolean;
}
