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

function versionWords({ baseline, version }: ProposedPin): string {
  if (baseline === null) return `version ${version}, new`;
  return baseline === version ? `version ${version}, as approved` : `version ${baseline} → ${version}`;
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
          const { name, baseline } = each;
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
                    {kindOf(each.kind).one} · {versionWords(each)}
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
