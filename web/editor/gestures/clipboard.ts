/** The browser's own cut, copy and paste events, which need no permission and work without HTTPS. */
import { useEffect, useEffectEvent, type RefObject } from 'react';
import { createStore, useStore } from 'zustand';
import type { Chart } from '../../../engine/documents/model.ts';
import { readCopied, writeCopied } from '../../../engine/edit/structure/index.ts';
import type { Command, Situation } from './command.ts';
import { COMMANDS } from './commands.ts';

/** A menu may not read the clipboard, so its Paste takes what was last copied in this tab. */
const lastCopied = createStore<Chart | null>(() => null);

export function useCopied(): Chart | null {
  return useStore(lastCopied);
}

/** Their keys are left to the browser, which raises the event. */
export const CLIPBOARD_COMMANDS = [COMMANDS.cut, COMMANDS.copy, COMMANDS.paste];

export function putOnClipboard(copied: Chart, data: DataTransfer | null | undefined): void {
  lastCopied.setState(copied, true);
  if (data) data.setData('text/plain', writeCopied(copied));
  // From the menu there is no event yet. This raises one, and the chart, which has the focus, answers it.
  // oxlint-disable-next-line typescript/no-deprecated -- its successor needs HTTPS, which a plant's network may lack
  else document.execCommand('copy');
}

type Run = (command: Command, changes?: Partial<Situation>, data?: DataTransfer | null) => void;

/** The events go to wherever text was last selected, so it is the focus that says whose they are. */
export function useClipboardEvents(editor: RefObject<HTMLElement | null>, run: Run): void {
  const answer = useEffectEvent((event: ClipboardEvent): void => {
    if (!editor.current?.contains(document.activeElement)) return;
    event.preventDefault();
    event.stopPropagation();
    const { type, clipboardData } = event;
    if (type !== 'paste') return run(type === 'cut' ? COMMANDS.cut : COMMANDS.copy, {}, clipboardData);
    const read = readCopied(clipboardData?.getData('text/plain') ?? '');
    run(COMMANDS.paste, { copied: read.ok ? read.value : null });
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['cut', 'copy', 'paste'] as const)
      window.addEventListener(type, (event) => answer(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
