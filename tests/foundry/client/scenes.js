// Scenes, and what is on them besides tokens.

import { drawCanvas } from "./canvas.js";
import { Collection } from "./collection.js";
import { Document } from "./document.js";
import { Grid, Rectangle } from "./grid.js";
import { strict } from "./strict.js";

export class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }
  get viewed() {
    return canvas.scene ?? undefined;
  }
  get current() {
    return canvas.ready ? this.viewed : this.active;
  }
}

export class Scene extends Document {
  static documentName = "Scene";

  prepareBaseData() {
    this.grid = new Grid(this._source.grid);
    const { width, height, grid } = this;
    const rect = new Rectangle(0, 0, width, height);
    const scene = { sceneX: 0, sceneY: 0, sceneWidth: width, sceneHeight: height, sceneRect: rect };
    const scale = {
      size: grid.size,
      distance: grid.distance,
      distancePixels: grid.size / grid.distance,
    };
    this.dimensions = strict("dimensions", { width, height, rect, ...scene, ...scale });
  }
  getDimensions() {
    return this.dimensions;
  }
  get isView() {
    return canvas.scene === this;
  }
  async view() {
    drawCanvas(this);
    return this;
  }
  _onUpdate(changed) {
    if (changed.active) drawCanvas(this);
  }
  _onCreate() {
    if (this.active) drawCanvas(this);
  }
}

export class WallDocument extends Document {
  static documentName = "Wall";
}

export class MeasuredTemplateDocument extends Document {
  static documentName = "MeasuredTemplate";
}

export class Level extends Document {
  static documentName = "Level";
}

/** Rectangles only, each taken to have a behaviour that listens for tokens moving in. */
export class RegionDocument extends Document {
  static documentName = "Region";

  testPoint(point) {
    return this.shapes.some(({ x, y, width, height }) =>
      new Rectangle(x, y, width, height).contains(point.x, point.y),
    );
  }
}
