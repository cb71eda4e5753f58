/** The browser's own cut, copy and paste events, which need no permission and work without HTTPS. */
import { useEffect, useEffectEvent, type RefObject } from 'react';
import { createStore, useStore } from 'zustand';
import type { Chart } from '../../../engine/documents/model.ts';
import { readCopied, writeCopied } from '../../../engine/edit/structure/index.ts';
import type { Command, CommandSet, Situation } from './command.ts';

/** A menu may not read the clipboard, so its Paste takes what was last copied in this tab. */
const lastCopied = createStore<Chart | null>(() => null);

export function useCopied(): Chart | null {
  return useStore(lastCopied);
}

/** The keys of the commands of these names are left to the browser, which raises the event. */
export const CLIPBOARD_EVENTS = ['cut', 'copy', 'paste'] as const;

export function putOnClipboard(copied: Chart, data: DataTransfer | null | undefined): void {
  lastCopied.setState(copied, true);
  if (data) data.setData('text/plain', writeCopied(copied));
  // From the menu there is no event yet. This raises one, and the chart, which has the focus, answers it.
  // oxlint-disable-next-line typescript/no-deprecated -- its successor needs HTTPS, which a plant's network may lack
  else document.execCommand('copy');
}

type Run = (command: Command, changes?: Partial<Situation>, data?: DataTransfer | null) => void;

/** The events go to wherever text was last selected, so it is the focus that says whose they are. */
export function useClipboardEvents(editor: RefObject<HTMLElement | null>, commands: CommandSet, run: Run): void {
  const answer = useEffectEvent((event: ClipboardEvent): void => {
    if (!editor.current?.contains(document.activeElement)) return;
    event.preventDefault();
    event.stopPropagation();
    const { type, clipboardData } = event;
    if (type !== 'paste') return run(type === 'cut' ? commands.cut : commands.copy, {}, clipboardData);
    const read = readCopied(clipboardData?.getData('text/plain') ?? '');
    run(commands.paste, { copied: read.ok ? read.value : null });
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of CLIPBOARD_EVENTS)
      window.addEventListener(type, (event) => answer(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
