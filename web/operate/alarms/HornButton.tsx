import { Volume2, VolumeX } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import type { AlarmPriority } from '../../../server/protocol/index.ts';
import { Button } from '../../ui/Button.tsx';
import { sound, useHorn } from './horn.ts';

/** `priority` is that of the most urgent alarm that nobody has acknowledged, if there is one. */
export function HornButton({ priority }: { priority: AlarmPriority | undefined }): ReactElement {
  const { muted } = useHorn();
  useEffect(() => (priority && !muted ? sound(priority) : undefined), [priority, muted]);
  return (
    <Button
      variant="quiet"
      size="small"
      icon={muted ? VolumeX : Volume2}
      aria-label={muted ? undefined : 'Mute alarms'}
      title={muted ? undefined : 'Mute alarms'}
      onClick={() => useHorn.setState({ muted: !muted })}
    >
      {muted && 'Unmute'}
    </Button>
  );
}
