import { Check, Minus, Plus } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { suggestedRoles, unitFits, type UnitFit } from '../../../engine/edit/declarations-fit.ts';
import { append, freshName, removeEntry } from '../../../engine/edit/declarations.ts';
import { renameRole } from '../../../engine/edit/rename.ts';
import { Button } from '../../ui/Button.tsx';
import { useEditor, useEditorStore, usePhase } from '../use-editor.ts';
import { CheckedField, sentence } from './CheckedField.tsx';
import { Rows, Section } from './Rows.tsx';
import { useKnownUnits } from './use-units.ts';
import { showPlain } from './value-fields.tsx';

const ROLES = ['spec', 'cmRoles'];
const OFFERED_AS_BUTTONS = 8;
/** Each unit costs a check of the whole phase, so that waits for a lull in the typing. */
const LULL_MS = 250;

function Fits(): ReactElement {
  const phase = usePhase();
  const units = useKnownUnits();
  const admitted = useEditor(({ remarks }) => remarks.every(({ severity }) => severity !== 'error'));
  const [found, setFound] = useState<{ fits: UnitFit[]; admitted: boolean }>();
  useEffect(() => {
    const timer = setTimeout(() => setFound({ fits: unitFits(phase, units, admitted), admitted }), LULL_MS);
    return () => clearTimeout(timer);
  }, [phase, units, admitted]);
  const fitting = found?.admitted
    ? 'Can run this phase.'
    : 'Has these roles. Its tags are compared once the errors are mended.';
  return (
    <div>
      <h3 className="form-headings">Units</h3>
      {units.length === 0 && <p className="muted small">There is no unit yet. Make one in the library.</p>}
      <ul className="form-fits" aria-label="Units">
        {found?.fits.map(({ unit, lacks }) => (
          <li key={unit}>
            {lacks.length === 0 ? <Check aria-hidden /> : <Minus aria-hidden />}
            <span>
              <strong>{unit}</strong> <span className="muted">{lacks.map(sentence).join(' ') || fitting}</span>
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function PhaseRoles(): ReactElement {
  const phase = usePhase();
  const { apply } = useEditorStore().getState();
  const editable = useEditor((state) => state.editable);
  const suggestions = suggestedRoles(phase, useKnownUnits());
  const { cmRoles = [] } = phase.spec;
  const rows = cmRoles.map((name, index) => ({
    name,
    cells: (
      <CheckedField
        path={[...ROLES, index]}
        label="Name"
        show={showPlain}
        edit={(text, document) => renameRole(document, name, text)}
        suggestions={suggestions}
      />
    ),
  }));
  return (
    <Section title="Roles" about="What tag paths start with. A unit gives each role one of its control modules.">
      <div className="form-roles">
        <Rows
          noun="role"
          columns={[['Name', 'minmax(0, 1fr)']]}
          rows={rows}
          add={() => append(phase, ROLES, freshName('new_role', cmRoles))}
          remove={(index) => removeEntry(phase, [...ROLES, index])}
        />
        <div className="stack">
          <Fits />
          {editable && suggestions.length > 0 && (
            <div>
              <h3 className="form-headings">Roles that units offer</h3>
              <div className="row">
                {suggestions.slice(0, OFFERED_AS_BUTTONS).map((role, index) => (
                  <Button
                    key={index}
                    size="small"
                    icon={Plus}
                    aria-label={`Add role ${role}`}
                    onClick={() => apply({ document: append(phase, ROLES, role) })}
                  >
                    {role}
                  </Button>
                ))}
              </div>
            </div>
          )}
        </div>
      </div>
    </Section>
  );
}
