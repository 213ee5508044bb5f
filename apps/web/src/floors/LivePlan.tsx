import { ActionIcon, Paper, useMantineStyleNonce } from '@mantine/core';
import type { FloorView, SpaceView } from '@roomlog/contracts';
import { IconFocusCentered, IconMinus, IconPlus } from '@tabler/icons-react';
import { t } from 'i18next';
import { useRef, type MouseEvent, type ReactNode } from 'react';
import { TransformComponent, TransformWrapper, useControls } from 'react-zoom-pan-pinch';
import { Drawing, Outline, pictureOf } from './Drawing.js';
import { aspectOf, largestFirst } from './geometry.js';
import classes from './plan.module.css';
import { stateName } from './words.js';

/** In pixels. Further than this, it was a drag. */
const TAP = 8;

interface Props {
  floor: FloorView;
  spaces: readonly SpaceView[];
  marked: string | undefined;
  onChoose: ((space: SpaceView) => void) | undefined;
}

export function LivePlan({ floor, spaces, marked, onChoose }: Props): ReactNode {
  const pressed = useRef({ clientX: 0, clientY: 0 });
  const isTap = ({ clientX, clientY }: MouseEvent): boolean =>
    Math.hypot(clientX - pressed.current.clientX, clientY - pressed.current.clientY) < TAP;
  const byId = new Map(spaces.map((space) => [space.roomId, space]));
  const nonce = useMantineStyleNonce()?.();
  const whole = { width: '100%', height: '100%' };
  return (
    <Paper withBorder className={classes.frame} onPointerDownCapture={(event) => (pressed.current = event)}>
      <TransformWrapper maxScale={12} doubleClick={{ disabled: true }}>
        <TransformComponent
          nonce={nonce}
          wrapperStyle={{ width: '100%', height: 'auto', aspectRatio: 1 / aspectOf(floor), maxHeight: '72dvh' }}
          contentStyle={whole}
        >
          <Drawing
            floor={floor}
            picture={pictureOf(floor)}
            role="img"
            aria-label={t('Plan of {{floor}}. The list has the same.', { floor: floor.name })}
          >
            {largestFirst(floor.shapes).map((shape) => {
              const space = byId.get(shape.roomId);
              const choose = space?.state === 'free' ? onChoose : undefined;
              return (
                space && (
                  <Outline
                    key={space.roomId}
                    {...{ floor, shape }}
                    name={space.name}
                    tone={space.state}
                    note={stateName(space.state)}
                    data-marked={space.roomId === marked || undefined}
                    data-tappable={choose && true}
                    onClick={(event) => isTap(event) && choose?.(space)}
                  />
                )
              );
            })}
          </Drawing>
        </TransformComponent>
        <Zoom />
      </TransformWrapper>
    </Paper>
  );
}

function Zoom(): ReactNode {
  const { zoomIn, zoomOut, resetTransform } = useControls();
  const controls = [
    [t('Zoom in'), IconPlus, zoomIn],
    [t('Zoom out'), IconMinus, zoomOut],
    [t('Show the whole floor'), IconFocusCentered, resetTransform],
  ] as const;
  return (
    <ActionIcon.Group className={classes.zoom}>
      {controls.map(([label, Picture, act]) => (
        <ActionIcon key={label} variant="default" size="lg" aria-label={label} onClick={() => void act()}>
          <Picture size={18} />
        </ActionIcon>
      ))}
    </ActionIcon.Group>
  );
}
