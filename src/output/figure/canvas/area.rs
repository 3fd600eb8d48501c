//! A rectangle on a page, with y running down.

use super::Point;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    /// With its top left `corner` there.
    pub fn at(corner: Point, size: Point) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + size.x, bottom: corner.y + size.y }
    }

    pub fn around(centre: Point, half_size: Point) -> Self {
        Self::at(centre - half_size, 2.0 * half_size)
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        Point::new(self.left + self.right, self.top + self.bottom) / 2.0
    }

    pub fn holds(&self, point: &Point) -> bool {
        (self.left - 0.5..=self.right + 0.5).contains(&point.x) && (self.top..=self.bottom).contains(&point.y)
    }

    pub fn contains(&self, other: &Self) -> bool {
        other.left >= self.left
            && other.top >= self.top
            && other.right <= self.right
            && other.bottom <= self.bottom
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// Moves each point that is outside to the nearest edge.
    pub fn clamp(&self, mut points: Vec<Point>) -> Vec<Point> {
        for point in &mut points {
            *point =
                Point::new(point.x.min(self.right).max(self.left), point.y.min(self.bottom).max(self.top));
        }
        points
    }

    /// The part of a convex polygon that is inside (Sutherland and Hodgman's clipping).
    #[cfg(feature = "cli")]
    pub fn clip(&self, mut polygon: Vec<Point>) -> Vec<Point> {
        let edges = [(0, self.left, 1.0), (0, self.right, -1.0), (1, self.top, 1.0), (1, self.bottom, -1.0)];
        for (axis, edge, sign) in edges {
            let depth = |point: &Point| sign * (point[axis] - edge);
            let corners = std::mem::take(&mut polygon);
            for (index, from) in corners.iter().enumerate() {
                let to = &corners[(index + 1) % corners.len()];
                if depth(from) >= 0.0 {
                    polygon.push(*from);
                }
                if depth(from) * depth(to) < 0.0 {
                    polygon.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
                }
            }
        }
        polygon
    }

    /// The part to the left of a share of the width, and the part to the right.
    pub fn split_columns(&self, share: f64) -> [Self; 2] {
        let cut = self.left + share * self.width();
        [Self { right: cut, ..*self }, Self { left: cut, ..*self }]
    }

    /// The cell numbered `index` of a grid, row by row.
    pub fn cell(&self, columns: usize, rows: usize, index: usize) -> Self {
        let size = Point::new(self.width() / columns as f64, self.height() / rows as f64);
        let place = Point::new((index % columns) as f64, (index / columns) as f64);
        Self::at(Point::new(self.left, self.top) + place.component_mul(&size), size)
    }

    pub fn outline(&self) -> [Point; 5] {
        let Self { left, top, right, bottom } = *self;
        [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            .map(|(x, y)| Point::new(x, y))
    }
}
