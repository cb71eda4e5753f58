import { create } from 'zustand';
import type { PromptItem } from '../../../server/protocol/index.ts';

/** Those that the user has begun to answer, and has neither signed nor dismissed. */
export const useBegunPrompts = create<{ begun: PromptItem[] }>(() => ({ begun: [] }));

export function beginPrompt(prompt: PromptItem): void {
  useBegunPrompts.setState(({ begun }) => ({ begun: [...begun.filter(({ id }) => id !== prompt.id), prompt] }));
}

export function leavePrompt(prompt: PromptItem): void {
  useBegunPrompts.setState(({ begun }) => ({ begun: begun.filter(({ id }) => id !== prompt.id) }));
}

export function leavePrompts(): void {
  useBegunPrompts.setState({ begun: [] });
}
