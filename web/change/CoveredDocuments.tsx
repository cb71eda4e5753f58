import type { ReactElement } from 'react';
import type { ApprovalProposal, Pin, ProposedPin } from '../../server/protocol/index.ts';
import { AlterationSign } from '../chart/AlterationMark.tsx';
import { counted, documentPath, kindOf } from '../editor/library/kinds.ts';
import { Panel } from '../ui/Page.tsx';

interface CoveredDocumentsProps {
  recipe: ApprovalProposal;
  shown: Pin;
  onShow: (of: Pin) => void;
}

function differs({ baseline, version }: ProposedPin): boolean {
  return baseline !== version;
}

/** A recipe and the templates that its approval pins, those that differ first. Each opens its own difference. */
export function CoveredDocuments({ recipe, shown, onShow }: CoveredDocumentsProps): ReactElement {
  const differing = recipe.templates.filter(differs);
  const all = [recipe, ...differing, ...recipe.templates.filter((template) => !differs(template))];
  return (
    <Panel
      title={`The recipe and the ${counted(recipe.templates.length, 'template')} that its approval pins`}
      aside={<span className="small">{counted(differing.length, 'template')} new or changed</span>}
    >
      <ul className="covered-documents">
        {all.map((each) => {
          const { kind, name, version, baseline, author } = each;
          return (
            <li key={documentPath(each)}>
              <button
                type="button"
                aria-pressed={documentPath(each) === documentPath(shown)}
                onClick={() => onShow(each)}
              >
                <span>
                  <strong>{name}</strong>
                  <span className="muted">
                    {kindOf(kind).one} ·{' '}
                    {differs(each)
                      ? `version ${baseline === null ? `${version}, new` : `${baseline} → ${version}`}, by ${author}`
                      : `version ${version}, as approved`}
                  </span>
                </span>
                {differs(each) && <AlterationSign how={baseline === null ? 'added' : 'changed'} />}
              </button>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
