#include "placing.h"

triple placing_axis(const placing *self, int axis)
{
    return placing_turn(self, (triple){{axis == 0, axis == 1, axis == 2}});
}

placing placing_times(placing outer, placing inner)
{
    placing both = {placing_point(&outer, inner.at)};
    dQMultiply0(both.turn, outer.turn, inner.turn);
    return both;
}

placing placing_inverse(placing self)
{
    placing back = {.turn = {self.turn[0], -self.turn[1], -self.turn[2], -self.turn[3]}};
    back.at = placing_turn(&back, triple_times(self.at, -1));
    return back;
}

placing placing_within(placing outer, placing inner)
{
    return placing_times(placing_inverse(outer), inner);
}

triple placing_spin(placing from, placing to)
{
    dQuaternion change;
    dQMultiply2(change, to.turn, from.turn);
    const triple axis = triple_of(change + 1);
    const double sine = triple_length(axis);
    return triple_times(axis, sine > 1e-12 ? copysign(2 * atan2(sine, fabs(change[0])) / sine, change[0]) : 0);
}

placing placing_between(placing from, placing to, double amount)
{
    const triple spin = placing_spin(from, to);
    placing part = {triple_add(from.at, triple_add(to.at, from.at, -1), amount)};
    dQuaternion change;
    dQFromAxisAndAngle(change, XYZ(spin), triple_length(spin) * amount);
    dQMultiply0(part.turn, change, from.turn);
    return part;
}

placing placing_of_matrix(const mat4 matrix)
{
    dMatrix3 rows = {0};
    for (int i = 0; i < 9; i++)
        rows[i / 3 * 4 + i % 3] = matrix[i % 3][i / 3];
    placing made = {triple_of_floats(matrix[3])};
    dQfromR(made.turn, rows);
    const double length = hypot(made.turn[0], triple_length(triple_of(made.turn + 1)));
    for (int i = 0; i < 4; i++)
        made.turn[i] /= length;
    return made;
}

void placing_matrix(placing self, mat4 matrix)
{
    for (int column = 0; column < 4; column++) {
        const triple values = column < 3 ? placing_axis(&self, column) : self.at;
        for (int row = 0; row < 4; row++)
            matrix[column][row] = row < 3 ? (float)values.at[row] : (float)(column == 3);
    }
}
