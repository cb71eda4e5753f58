import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import './button.css';

interface Look {
  variant?: 'default' | 'primary' | 'danger' | 'quiet';
  size?: 'normal' | 'small';
  /** A button with an icon alone needs an `aria-label`. */
  icon?: LucideIcon;
  children?: ReactNode;
}

export function Button({
  variant = 'default',
  size = 'normal',
  icon: Icon,
  className = '',
  children,
  ...rest
}: Look & ComponentProps<'button'>): ReactElement {
  return (
    <button type="button" className={`button ${className}`} data-variant={variant} data-size={size} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function LinkButton({
  href,
  variant = 'default',
  size = 'normal',
  icon: Icon,
  children,
}: Look & { href: string }): ReactElement {
  return (
    <Link href={href} className="button" data-variant={variant} data-size={size}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}
