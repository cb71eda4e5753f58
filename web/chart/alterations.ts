import { Minus, Pencil, Plus, type LucideIcon } from 'lucide-react';
import type { Alteration } from '../../engine/edit/diff-chart.ts';

export const ALTERATIONS: Record<Alteration, { word: string; icon: LucideIcon }> = {
  added: { word: 'Added', icon: Plus },
  removed: { word: 'Removed', icon: Minus },
  changed: { word: 'Changed', icon: Pencil },
};
