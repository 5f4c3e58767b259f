//! Seeded inputs.

/// A sudoku's cells, or its weights, row by row.
pub type Grid = [u8; 81];

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) % limit as u64) as usize
    }

    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..length).collect();
        (1..length).rev().for_each(|place| order.swap(place, self.below(place + 1)));
        order
    }
}

/// Single digits, in spaced rows of this width.
pub fn rows(digits: &[u8], width: usize) -> String {
    let gap = |place: usize| if (place + 1) % width == 0 { '\n' } else { ' ' };
    digits
        .iter()
        .enumerate()
        .flat_map(|(place, &digit)| [char::from(b'0' + digit), gap(place)])
        .collect()
}

pub type Borders = Vec<(usize, usize)>;

/// A map's input, with its regions in a random order.
pub fn map(regions: usize, borders: &[(usize, usize)], random: &mut Random) -> String {
    let (mut matrix, label) = (vec![0; regions * regions], random.permutation(regions));
    for &(a, b) in borders {
        matrix[label[a] * regions + label[b]] = 1;
        matrix[label[b] * regions + label[a]] = 1;
    }
    format!("{regions}\n{}", rows(&matrix, regions))
}

/// The same as a list under its size, with the regions in their own order.
pub fn border_list(regions: usize, borders: &[(usize, usize)]) -> String {
    let lines = borders.iter().map(|(a, b)| format!("{} {}\n", a + 1, b + 1));
    format!("{regions} {}\n{}", borders.len(), lines.collect::<String>())
}

/// A map like a real one: a grid with a random diagonal in every square.
pub fn triangle_borders(width: usize, height: usize, random: &mut Random) -> Borders {
    let corners = (width..width * height).filter(|cell| cell % width > 0);
    let diagonal =
        |cell: usize| [(cell, cell - width - 1), (cell - 1, cell - width)][random.below(2)];
    grid_borders(width, height).into_iter().chain(corners.map(diagonal)).collect()
}

/// Random borders that leave some coloring in so many colors.
pub fn planted_borders(
    regions: usize,
    count: usize,
    colors: usize,
    random: &mut Random,
) -> Borders {
    let mut borders = random_borders(regions, count, random);
    borders.retain(|(a, b)| a % colors != b % colors);
    borders
}

pub fn grid_borders(width: usize, height: usize) -> Borders {
    let across = (0..width * height).filter(|cell| cell % width > 0).map(|cell| (cell - 1, cell));
    across.chain((width..width * height).map(|cell| (cell - width, cell))).collect()
}

pub fn random_borders(regions: usize, count: usize, random: &mut Random) -> Borders {
    (0..count).map(|_| (random.below(regions), random.below(regions))).collect()
}

/// A maze with this percentage of walls, but none near its entry or exit.
pub fn scattered_maze(height: usize, width: usize, percent: usize, random: &mut Random) -> String {
    let (margin, far) = (1 + height.min(width) / 50, height + width - 2);
    let wall = |cell: usize| {
        (margin..=far - margin).contains(&(cell / width + cell % width))
            && random.below(100) < percent
    };
    rows(&(0..height * width).map(wall).map(u8::from).collect::<Vec<_>>(), width)
}

/// One corridor that winds through every other row.
pub fn winding_maze(side: usize) -> String {
    let door = |row: usize| if row % 4 == 1 || row + 3 > side { side - 1 } else { 0 };
    let wall = |cell: usize| cell / side % 2 == 1 && cell % side != door(cell / side);
    rows(&(0..side * side).map(wall).map(u8::from).collect::<Vec<_>>(), side)
}

/// A maze carved by a random depth-first walk over the cells with even coordinates.
pub fn carved_maze(side: usize, random: &mut Random) -> String {
    let (mut walls, mut trail) = (vec![1; side * side], vec![(0_usize, 0_usize)]);
    while let Some(&(row, column)) = trail.last() {
        walls[row * side + column] = 0;
        let mut around = vec![
            (row + 2, column),
            (row, column + 2),
            (row.wrapping_sub(2), column),
            (row, column.wrapping_sub(2)),
        ];
        around.retain(|&(r, c)| r < side && c < side && walls[r * side + c] == 1);
        if around.is_empty() {
            trail.pop();
        } else {
            let (r, c) = around[random.below(around.len())];
            walls[(r + row) / 2 * side + (c + column) / 2] = 0;
            trail.push((r, c));
        }
    }
    walls[side * side - 2..].fill(0);
    rows(&walls, side)
}

fn allowed(grid: &Grid, cell: usize) -> Vec<u8> {
    let units = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    let is_peer = |&other: &usize| (0..3).any(|kind| units(other)[kind] == units(cell)[kind]);
    let taken = (0..81).filter(is_peer).fold(0, |taken, peer| taken | 1 << grid[peer]);
    (1..=9).filter(|digit| taken & 1 << digit == 0).collect()
}

/// Some clues from a random solved grid.
pub fn solvable_grid(clues: usize, random: &mut Random) -> Grid {
    fn fill(grid: &mut Grid, cell: usize, random: &mut Random) -> bool {
        let digits = allowed(grid, cell);
        for choice in random.permutation(digits.len()) {
            grid[cell] = digits[choice];
            if cell == 80 || fill(grid, cell + 1, random) {
                return true;
            }
        }
        grid[cell] = 0;
        false
    }
    let mut grid = [0; 81];
    fill(&mut grid, 0, random);
    random.permutation(81)[clues..].iter().for_each(|&cell| grid[cell] = 0);
    grid
}

/// Grids with one completion, and those completions. Each loses clues at random, down to so many or
/// until it needs them all.
pub fn puzzles(fewest_clues: usize, count: usize, random: &mut Random) -> (Vec<Grid>, Vec<Grid>) {
    let solutions: Vec<Grid> = (0..count).map(|_| solvable_grid(81, random)).collect();
    let orders: Vec<_> = (0..count).map(|_| random.permutation(81)).collect();
    let mut puzzles = solutions.clone();
    for turn in 0..81 {
        let mut fewer = puzzles.clone();
        fewer.iter_mut().zip(&orders).for_each(|(grid, order)| grid[order[turn]] = 0);
        let answers = classic_search::sudoku::solve(&fewer, Default::default());
        for ((puzzle, grid), answer) in puzzles.iter_mut().zip(fewer).zip(answers) {
            let has_clues = grid.iter().filter(|&&digit| digit > 0).count() >= fewest_clues;
            if has_clues && answer != classic_search::sudoku::Solution::Several {
                *puzzle = grid;
            }
        }
    }
    (puzzles, solutions)
}

/// Clues that do not clash, but may have no completion.
pub fn random_grid(clues: usize, random: &mut Random) -> Grid {
    let mut grid = [0; 81];
    for &cell in &random.permutation(81)[..clues] {
        let digits = allowed(&grid, cell);
        grid[cell] = digits.get(random.below(digits.len().max(1))).copied().unwrap_or(0);
    }
    grid
}

pub fn grid_of(text: &str) -> Grid {
    std::array::from_fn(|cell| text.as_bytes()[cell].saturating_sub(b'0'))
}

/// Grids one to a line, with dots for blanks.
pub fn grid_lines(grids: &[Grid]) -> String {
    rows(&grids.concat(), 81).replace(' ', "").replace('0', ".")
}

/// Kinds of tables of weights that differ in what makes them hard.
pub const TABLE_KINDS: [&str; 6] =
    ["1 to 9", "0 to 255", "checkerboard", "product", "three values", "diagonals"];

pub fn table(kind: &str, random: &mut Random) -> Grid {
    let mut weight = |cell: usize| match kind {
        "1 to 9" => 1 + random.below(9),
        "0 to 255" => random.below(256),
        "checkerboard" => cell % 2 * 200 + random.below(2),
        "product" => 3 * (cell / 9 + 1) * (cell % 9 + 1) + random.below(2),
        "diagonals" => (cell / 9 + cell % 9) % 3 * 120 + random.below(5),
        _ => [1, 100, 255][random.below(3)],
    };
    std::array::from_fn(|cell| weight(cell) as u8)
}
