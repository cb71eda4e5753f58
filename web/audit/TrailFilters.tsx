import { Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { AUDIT_AREAS, type AuditArea } from '../../server/protocol/index.ts';
import { Button } from '../ui/Button.tsx';
import { Field, Input, Select } from '../ui/Field.tsx';

export const AREA_NAMES: Record<AuditArea, string> = {
  runs: 'Batches and phases',
  review: 'Review',
  documents: 'Documents',
  jobs: 'Jobs',
  alarms: 'Alarms',
  accounts: 'Accounts',
  access: 'Access',
  system: 'System',
};

/** The page's address has whole local days, and the server takes instants. */
export function serverQuery(filters: URLSearchParams): string {
  const query = new URLSearchParams(filters);
  for (const [bound, daysLater] of [
    ['from', 0],
    ['to', 1],
  ] as const) {
    const midnight = new Date(`${filters.get(bound)}T00:00`);
    if (!Number.isNaN(midnight.setDate(midnight.getDate() + daysLater))) query.set(bound, midnight.toISOString());
  }
  return query.toString();
}

interface TrailFiltersProps {
  filters: URLSearchParams;
  onApply: (filters: URLSearchParams) => void;
}

export function TrailFilters({ filters, onApply }: TrailFiltersProps): ReactElement {
  const control = (name: string): { name: string; defaultValue: string } => ({
    name,
    defaultValue: filters.get(name) ?? '',
  });
  const apply = (form: HTMLFormElement): void => {
    const given = [...new FormData(form)].flatMap(([name, value]) =>
      typeof value === 'string' && value.trim() ? [[name, value.trim()]] : [],
    );
    onApply(new URLSearchParams(given));
  };
  return (
    <form
      className="audit-filters"
      aria-label="Filters"
      onSubmit={(event) => {
        event.preventDefault();
        apply(event.currentTarget);
      }}
    >
      <Field label="Text, user or lot">
        <Input type="search" {...control('search')} />
      </Field>
      <Field label="Area">
        <Select {...control('area')}>
          <option value="">All areas</option>
          {AUDIT_AREAS.map((area) => (
            <option key={area} value={area}>
              {AREA_NAMES[area]}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Outcome">
        <Select {...control('refused')}>
          <option value="">Any</option>
          <option value="false">Done</option>
          <option value="true">Refused</option>
        </Select>
      </Field>
      <Field label="First day">
        <Input type="date" {...control('from')} />
      </Field>
      <Field label="Last day">
        <Input type="date" {...control('to')} />
      </Field>
      <Button type="submit" icon={Search}>
        Show
      </Button>
    </form>
  );
}
