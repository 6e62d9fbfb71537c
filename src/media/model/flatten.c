/* From Assimp's tree of nodes to one mesh on the stage's terms. */
#include "model/parts.h"

#include <cglm/mat3.h>
#include <cglm/mat4.h>
#include <string.h>

#include "base/memory.h"

enum { DEEPEST_NODE = 1000 };

typedef struct piece {
    const struct aiMesh *source;
    mat4 matrix;
} piece;

typedef struct gathering {
    const struct aiScene *scene;
    const char *part;
    text_guess nearest; /* to the part */
    ARRAY(piece) pieces;
    uint64_t vertex_count, triangle_count;
} gathering;

static double number_named(const struct aiMetadata *facts, const char *name, double otherwise)
{
    for (unsigned i = 0; facts && i < facts->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &facts->mValues[i];
        if (!text_equal(facts->mKeys[i].data, name) || !entry->mData)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return otherwise;
}

/* FBX says which of its axes are to the right, up and to the front. False if the file does not, or makes no sense. */
static bool read_axes(const struct aiMetadata *facts, mat4 matrix)
{
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    glm_mat4_zero(matrix);
    matrix[3][3] = 1;
    for (int row = 0; row < 3; row++) {
        double axis = number_named(facts, names[row][0], -1);
        if (!(axis >= 0 && axis <= 2))
            return false;
        matrix[(int)axis][row] = number_named(facts, names[row][1], 1) < 0 ? -1 : 1;
    }
    return glm_mat4_det(matrix) != 0;
}

static void file_to_stage(const struct aiMetadata *facts, const model_choices *choices, mat4 matrix)
{
    if (choices->up || !read_axes(facts, matrix)) {
        bool z_is_up = choices->up ? choices->up == 'z' : number_named(facts, "UpAxis", 1) == 2;
        glm_mat4_identity(matrix);
        if (z_is_up)
            glm_mat4_ins3((mat3){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, matrix);
    }
    double centimetres = number_named(facts, "UnitScaleFactor", 0);
    double metres = choices->metres_per_unit > 0 ? choices->metres_per_unit : centimetres > 0 ? centimetres / 100 : 1;
    for (int column = 0; column < 3; column++)
        glm_vec3_scale(matrix[column], (float)metres, matrix[column]);
}

static bool is_part(gathering *work, const struct aiString *name)
{
    if (name->length)
        text_guess_offer(&work->nearest, name->data);
    return text_equal(name->data, work->part);
}

static bool add_piece(gathering *work, const struct aiMesh *source, mat4 matrix, scrim_status *status)
{
    piece added = {source};
    glm_mat4_copy(matrix, added.matrix);
    ARRAY_PUSH(work->pieces, added);
    work->vertex_count += source->mNumVertices;
    for (unsigned i = 0; i < source->mNumFaces; i++)
        work->triangle_count += source->mFaces[i].mNumIndices == 3;
    if (work->triangle_count > MESH_MOST_TRIANGLES)
        return status_fail(status, "it has more than the limit of %d triangles", MESH_MOST_TRIANGLES);
    return work->vertex_count <= MESH_MOST_VERTICES ||
           status_fail(status, "it has more than the limit of %d vertices", MESH_MOST_VERTICES);
}

static bool gather(gathering *work, const struct aiNode *node, mat4 outer, bool wanted, int depth, scrim_status *status)
{
    if (depth > DEEPEST_NODE)
        return status_fail(status, "its objects are nested more than %d deep", DEEPEST_NODE);
    mat4 matrix;
    memcpy(matrix, &node->mTransformation, sizeof matrix);
    glm_mat4_transpose(matrix);
    glm_mat4_mul(outer, matrix, matrix);
    wanted = wanted || is_part(work, &node->mName);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *source = work->scene->mMeshes[node->mMeshes[i]];
        if ((wanted || is_part(work, &source->mName)) && !add_piece(work, source, matrix, status))
            return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!gather(work, node->mChildren[i], matrix, wanted, depth + 1, status))
            return false;
    return true;
}

static void append_vertices(mesh *self, piece *from)
{
    const struct aiMesh *source = from->source;
    mat3 for_normals;
    glm_mat4_pick3t(from->matrix, for_normals);
    glm_mat3_inv(for_normals, for_normals);
    self->has_uvs |= source->mTextureCoords[0] != NULL;
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        const uint32_t index = self->vertex_count++;
        const struct aiVector3D *at = &source->mVertices[i];
        glm_mat4_mulv3(from->matrix, (vec3){at->x, at->y, at->z}, 1, self->positions[index]);
        if (source->mNormals) {
            const struct aiVector3D *normal = &source->mNormals[i];
            glm_mat3_mulv(for_normals, (vec3){normal->x, normal->y, normal->z}, self->normals[index]);
        }
        if (source->mTextureCoords[0]) { /* Assimp's v runs upwards, whatever the format's does */
            self->uvs[index][0] = source->mTextureCoords[0][i].x;
            self->uvs[index][1] = 1 - source->mTextureCoords[0][i].y;
        }
    }
}

static void append_piece(mesh *self, piece *from)
{
    const uint32_t first = self->vertex_count;
    const bool mirrored = glm_mat4_det(from->matrix) < 0;
    append_vertices(self, from);
    for (unsigned i = 0; i < from->source->mNumFaces; i++) {
        const struct aiFace *face = &from->source->mFaces[i];
        if (face->mNumIndices != 3)
            continue;
        uint32_t *corners = self->triangles[self->triangle_count++];
        corners[0] = first + face->mIndices[0];
        corners[1] = first + face->mIndices[1 + mirrored];
        corners[2] = first + face->mIndices[2 - mirrored];
    }
}

static bool has_part(const gathering *work, scrim_status *status)
{
    if (work->pieces.count || !*work->part)
        return true;
    if (text_equal(work->nearest.best, work->part))
        return status_fail(status, "its part \"%s\" has no triangles", work->part);
    return work->nearest.best
               ? status_fail(status, "it has no part \"%s\"; the nearest is \"%s\"", work->part, work->nearest.best)
               : status_fail(status, "it has no part \"%s\", nor any other with a name", work->part);
}

mesh *model_flatten(const struct aiScene *scene, const model_choices *choices, scrim_status *status)
{
    const char *part = choices->part ? choices->part : "";
    gathering work = {scene, part, {.wanted = part}};
    mat4 matrix;
    file_to_stage(scene->mMetaData, choices, matrix);
    mesh *self = NULL;
    if ((!scene->mRootNode || gather(&work, scene->mRootNode, matrix, !*part, 0, status)) && has_part(&work, status)) {
        self = mesh_create((uint32_t)work.vertex_count, (uint32_t)work.triangle_count);
        self->vertex_count = self->triangle_count = 0;
        ARRAY_EACH (each, work.pieces)
            append_piece(self, each);
    }
    ARRAY_FREE(work.pieces);
    return self;
}
