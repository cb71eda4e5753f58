import { useEffect, useEffectEvent, useState } from 'react';

/** Takes files that are dropped anywhere on the page, while `enabled`. True while some are held over it. */
export function useFileDrop(enabled: boolean, onFiles: (files: File[]) => void): boolean {
  const [hovering, setHovering] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // Left to itself, the browser would leave the page for the file.
    event.preventDefault();
    setHovering(enabled && event.type === 'dragover');
    if (enabled && event.type === 'drop') onFiles([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, (event) => onDrag(event), listening);
    return () => listening.abort();
  }, []);
  return hovering;
}
