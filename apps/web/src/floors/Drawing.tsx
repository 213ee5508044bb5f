import type { FloorView, Shape } from '@roomlog/contracts';
import type { ComponentProps, ReactNode } from 'react';
import { API } from '../api/exchange.js';
import { currentSite } from '../connection/sites.js';
import { aspectOf, boundsOf, WHOLE } from './geometry.js';
import classes from './plan.module.css';

export const pictureOf = ({ id, plan }: FloorView): string | undefined =>
  plan && `${currentSite()}${API}/floors/${id}/plan?${plan.id}`;

interface Props extends ComponentProps<'svg'> {
  floor: FloorView;
  picture: string | undefined;
}

/** A floor's plan, under its outlines. */
export function Drawing({ floor, picture, children, ...svg }: Props): ReactNode {
  const height = WHOLE * aspectOf(floor);
  return (
    <svg className={classes.drawing} viewBox={`0 0 ${WHOLE} ${height}`} {...svg}>
      <rect width={WHOLE} height={height} fill="#fff" />
      {picture && <image href={picture} width={WHOLE} height={height} />}
      {children}
    </svg>
  );
}

interface OutlineProps extends ComponentProps<'g'> {
  floor: FloorView;
  shape: Shape;
  tone: string;
  name: string;
  /** Says in words what the colour says. */
  note?: string;
}

export function Outline({ floor, shape: { corners }, tone, name, note = '', ...group }: OutlineProps): ReactNode {
  const aspect = aspectOf(floor);
  const { left, top, width, height } = boundsOf(corners);
  const size = Math.min(230, (height * aspect) / 3.2, (1.6 * width) / Math.max(name.length, 0.8 * note.length));
  const [x, y] = [left + width / 2, (top + height / 2) * aspect];
  return (
    <g className={classes.outline} data-tone={tone} data-name={name} {...group}>
      <polygon points={corners.map(([across, down]) => `${across},${down * aspect}`).join(' ')} />
      <text x={x} y={y + (note ? -0.1 : 0.35) * size} fontSize={size} fontWeight={650}>
        {name}
      </text>
      <text x={x} y={y + size} fontSize={0.8 * size}>
        {note}
      </text>
    </g>
  );
}
