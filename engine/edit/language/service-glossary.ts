/** The methods and MTP services of the units that are known. */
import type { Document, Unit, UnitService } from '../../documents/model.ts';
import { PROCEDURE } from '../../mtp/index.ts';
import type { ServiceGlossary, Term } from '../../st/service/glossary.ts';

function term(what: string, name: string, description: string | undefined): Term {
  return { name, detail: description ?? '', heading: `${what} ${name}`, paragraphs: description ? [description] : [] };
}

/** A simulation may answer a method that the unit does not declare. */
function servicesOf(unit: Unit | undefined, isMtp: boolean): UnitService[] {
  const { services = [], simulation } = unit?.spec ?? {};
  const undeclared = Object.keys(simulation?.services ?? {})
    .filter((key) => !key.includes('/') && !services.some(({ name }) => name === key))
    .map((name): UnitService => ({ name }));
  return [...services, ...undeclared].filter(({ mtp }) => Boolean(mtp) === isMtp);
}

export function serviceGlossaryOf(documents: readonly Document[]): ServiceGlossary {
  const units = new Map(documents.flatMap((each) => (each.kind === 'Unit' ? [[each.metadata.name, each]] : [])));
  return {
    units: (isMtp) =>
      [...units.values()]
        .filter((unit) => servicesOf(unit, isMtp).length > 0)
        .map(({ metadata, spec }) => term('unit', metadata.name, spec.description)),
    services: (unit, isMtp) =>
      servicesOf(units.get(unit), isMtp).map(({ name, description }) =>
        term(isMtp ? 'MTP service' : 'method', name, description),
      ),
    parameters(unit, service) {
      const { mtp } = servicesOf(units.get(unit), true).find(({ name }) => name === service) ?? {};
      return [
        ...Object.entries(mtp?.parameters ?? {}).map(([name, { type }]) => term('parameter', name, type)),
        term('parameter', PROCEDURE, 'Selects the procedure, by its number'),
      ];
    },
  };
}
