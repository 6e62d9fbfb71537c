#include "algebra.h"

#include <stdbool.h>
#include <string.h>

void square_add_row(square sum, const double *row, int side)
{
    for (int i = 0; i < side; i++)
        for (int j = 0; j < side; j++)
            sum[i][j] += row[i] * row[j];
}

static void rotate(double *a, double *b, double cosine, double sine)
{
    const double was = *a;
    *a = cosine * was - sine * *b;
    *b = sine * was + cosine * *b;
}

/* One of Jacobi's rotations. False if the entry is as good as zero already. */
static bool clear_entry(square matrix, int side, square vectors, int p, int q)
{
    if (!(fabs(matrix[p][q]) > 1e-15 * sqrt(fabs(matrix[p][p] * matrix[q][q]))))
        return false;
    const double ratio = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
    const double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    const double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
    for (int k = 0; k < side; k++)
        rotate(&matrix[k][p], &matrix[k][q], cosine, sine);
    for (int k = 0; k < side; k++) {
        rotate(&matrix[p][k], &matrix[q][k], cosine, sine);
        rotate(&vectors[p][k], &vectors[q][k], cosine, sine);
    }
    matrix[p][q] = matrix[q][p] = 0;
    return true;
}

void square_eigen(square matrix, int side, double values[MOST_SIDE], square vectors)
{
    square unsorted = {{0}};
    for (int i = 0; i < side; i++)
        unsorted[i][i] = 1;
    bool moved = true;
    for (int sweep = 0; moved && sweep < 40; sweep++) {
        moved = false;
        for (int p = 0; p < side; p++)
            for (int q = p + 1; q < side; q++)
                moved |= clear_entry(matrix, side, unsorted, p, q);
    }
    for (int i = 0; i < side; i++) {
        int least = 0;
        for (int j = 1; j < side; j++)
            least = matrix[j][j] < matrix[least][least] ? j : least;
        values[i] = matrix[least][least];
        memcpy(vectors[i], unsorted[least], sizeof vectors[i]);
        matrix[least][least] = INFINITY;
    }
}
