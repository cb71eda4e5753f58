import { useEffect, type ReactElement } from 'react';
import type { PromptItem } from '../../../server/protocol/index.ts';
import { RoleNotice } from '../RoleNotice.tsx';
import { beginPrompt, leavePrompt, leavePrompts, useBegunPrompts } from './begun-prompts.ts';
import { PromptCard } from './PromptCard.tsx';
import './prompts.css';

interface PromptListProps {
  prompts: PromptItem[];
  /** The list spans phases, so each prompt names its own. */
  withPhase?: boolean;
}

/** A prompt that the user has begun to answer stays when it closes under their hands, to say what became of it. */
export function PromptList({ prompts, withPhase = false }: PromptListProps): ReactElement | null {
  const { begun } = useBegunPrompts();
  useEffect(() => leavePrompts, []);
  const isOpen = ({ id }: PromptItem): boolean => prompts.some((prompt) => prompt.id === id);
  const shown = [...prompts, ...begun.filter((prompt) => !isOpen(prompt))].sort(
    (one, other) => Date.parse(one.askedAt) - Date.parse(other.askedAt),
  );
  if (shown.length === 0) return null;
  return (
    <div className="stack">
      <RoleNotice what="answer prompts" />
      {shown.map((prompt) => (
        <PromptCard
          key={prompt.id}
          prompt={prompt}
          open={isOpen(prompt)}
          withPhase={withPhase}
          onBegin={() => beginPrompt(prompt)}
          onDone={() => leavePrompt(prompt)}
        />
      ))}
    </div>
  );
}
