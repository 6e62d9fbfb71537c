#include "color/ocio.h"

#include <OpenColorIO/OpenColorIO.h>
#include <memory>
#include <sstream>
#include <vector>

namespace ocio = OCIO_NAMESPACE;

struct ocio_config {
    ocio::ConstConfigRcPtr config;
    /* Listed once, as OpenColorIO fills its own lists on first use, without a lock. */
    std::vector<std::string> displays;
    std::vector<std::vector<std::string>> views;
};

struct ocio_transform {
    std::vector<ocio_op> ops;
    std::vector<ocio::ConstCPUProcessorRcPtr> processors; /* one for each */
};

namespace
{

template <typename Make> auto guarded(scrim_status *status, Make make) -> decltype(make())
{
    try {
        return make();
    } catch (const std::exception &failure) {
        status_set(status, "%s", failure.what());
        return nullptr;
    }
}

ocio_config *wrap(const ocio::ConstConfigRcPtr &config)
{
    auto made = std::make_unique<ocio_config>();
    made->config = config;
    for (int i = 0; i < config->getNumDisplays(); i++) {
        const std::string display = config->getDisplay(i);
        made->displays.push_back(display);
        made->views.emplace_back();
        for (int k = 0; k < config->getNumViews(display.c_str()); k++)
            made->views.back().emplace_back(config->getView(display.c_str(), k));
    }
    return made.release();
}

const char *name_at(const std::vector<std::string> &names, int index)
{
    return static_cast<size_t>(index) < names.size() ? names[index].c_str() : nullptr;
}

void list_files(const ocio::ConstTransformRcPtr &transform, std::vector<std::string> &names)
{
    if (auto file = ocio::DynamicPtrCast<const ocio::FileTransform>(transform))
        names.emplace_back(file->getSrc());
    if (auto group = ocio::DynamicPtrCast<const ocio::GroupTransform>(transform))
        for (int i = 0; i < group->getNumTransforms(); i++)
            list_files(group->getTransform(i), names);
}

std::vector<std::string> files_named_by(const ocio::Config &config)
{
    std::vector<std::string> names;
    for (int i = 0; i < config.getNumColorSpaces(ocio::SEARCH_REFERENCE_SPACE_ALL, ocio::COLORSPACE_ALL); i++) {
        const auto space = config.getColorSpace(
            config.getColorSpaceNameByIndex(ocio::SEARCH_REFERENCE_SPACE_ALL, ocio::COLORSPACE_ALL, i));
        for (const auto way : {ocio::COLORSPACE_DIR_TO_REFERENCE, ocio::COLORSPACE_DIR_FROM_REFERENCE})
            list_files(space->getTransform(way), names);
    }
    for (int i = 0; i < config.getNumViewTransforms(); i++)
        for (const auto way : {ocio::VIEWTRANSFORM_DIR_TO_REFERENCE, ocio::VIEWTRANSFORM_DIR_FROM_REFERENCE})
            list_files(config.getViewTransform(config.getViewTransformNameByIndex(i))->getTransform(way), names);
    for (int i = 0; i < config.getNumLooks(); i++) {
        list_files(config.getLook(config.getLookNameByIndex(i))->getTransform(), names);
        list_files(config.getLook(config.getLookNameByIndex(i))->getInverseTransform(), names);
    }
    return names;
}

ocio_op describe(const ocio::ConstTransformRcPtr &op, bool crosstalk)
{
    ocio_op made = {crosstalk ? OCIO_OP_OTHER : OCIO_OP_CURVES};
    if (auto fixed = ocio::DynamicPtrCast<const ocio::FixedFunctionTransform>(op)) {
        if (fixed->getStyle() == ocio::FIXED_FUNCTION_ACES_DARK_TO_DIM_10)
            return {OCIO_OP_GAIN, {{0.27222872, 0.67408177, 0.05368952}}};
        if (fixed->getStyle() == ocio::FIXED_FUNCTION_REC2100_SURROUND)
            return {OCIO_OP_GAIN, {{0.2627, 0.6780, 0.0593}}};
    }
    if (op->getDirection() != ocio::TRANSFORM_DIR_FORWARD)
        return made;
    if (auto matrix = ocio::DynamicPtrCast<const ocio::MatrixTransform>(op)) {
        double factors[16], offsets[4];
        matrix->getMatrix(factors);
        matrix->getOffset(offsets);
        made.kind = OCIO_OP_MATRIX;
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                made.matrix[row][column] = column < 3 ? factors[4 * row + column] : offsets[row];
    } else if (auto cube = ocio::DynamicPtrCast<const ocio::Lut3DTransform>(op)) {
        made.kind = OCIO_OP_CUBE;
        made.cube_size = static_cast<int>(cube->getGridSize());
        made.tetrahedral =
            cube->getInterpolation() == ocio::INTERP_TETRAHEDRAL || cube->getInterpolation() == ocio::INTERP_BEST;
    }
    return made;
}

} // namespace

ocio_config *ocio_config_read(const char *path, scrim_status *status)
{
    return guarded(status, [&] {
        ocio::ClearAllCaches(); /* or the files that it names would never be read again */
        return wrap(ocio::Config::CreateFromFile(path));
    });
}

void ocio_config_visit_files(const ocio_config *self, void (*visit)(void *context, const char *path), void *context)
{
    for (const std::string &name : files_named_by(*self->config))
        if (const char *path =
                guarded(nullptr, [&] { return self->config->getCurrentContext()->resolveFileLocation(name.c_str()); }))
            visit(context, path);
}

ocio_config *ocio_config_parse(const char *text, scrim_status *status)
{
    return guarded(status, [&] {
        std::istringstream stream(text);
        return wrap(ocio::Config::CreateFromStream(stream));
    });
}

void ocio_config_destroy(ocio_config *self)
{
    delete self;
}

const char *ocio_space_named(const ocio_config *self, const char *name)
{
    const ocio::ConstColorSpaceRcPtr space = self->config->getColorSpace(name);
    return space ? space->getName() : nullptr;
}

const char *ocio_space_at(const ocio_config *self, int index)
{
    return index < self->config->getNumColorSpaces() ? self->config->getColorSpaceNameByIndex(index) : nullptr;
}

const char *ocio_display_at(const ocio_config *self, int index)
{
    return name_at(self->displays, index);
}

const char *ocio_view_at(const ocio_config *self, const char *display, int index)
{
    for (size_t i = 0; i < self->displays.size(); i++)
        if (self->displays[i] == display)
            return name_at(self->views[i], index);
    return nullptr;
}

ocio_transform *ocio_transform_create(const ocio_config *config, const char *from, const char *to, const char *view,
                                      scrim_status *status)
{
    return guarded(status, [&] {
        /* An inverse 3D table is solved once, into an ordinary one. */
        const auto flags =
            static_cast<ocio::OptimizationFlags>(ocio::OPTIMIZATION_LOSSLESS | ocio::OPTIMIZATION_LUT_INV_FAST);
        const ocio::ConstProcessorRcPtr whole =
            view ? config->config->getProcessor(from, to, view, ocio::TRANSFORM_DIR_FORWARD)
                 : config->config->getProcessor(from, to);
        const ocio::GroupTransformRcPtr group = whole->getOptimizedProcessor(flags)->createGroupTransform();
        const ocio::ConstConfigRcPtr bare = ocio::Config::CreateRaw();
        auto made = std::make_unique<ocio_transform>();
        for (int i = 0; i < group->getNumTransforms(); i++) {
            const ocio::ConstTransformRcPtr op = group->getTransform(i);
            const ocio::ConstProcessorRcPtr alone = bare->createEditableCopy()->getProcessor(op);
            made->ops.push_back(describe(op, alone->hasChannelCrosstalk()));
            made->processors.push_back(alone->getOptimizedCPUProcessor(ocio::OPTIMIZATION_LOSSLESS));
        }
        return made.release();
    });
}

void ocio_transform_destroy(ocio_transform *self)
{
    delete self;
}

int ocio_op_count(const ocio_transform *self)
{
    return static_cast<int>(self->ops.size());
}

const ocio_op *ocio_op_at(const ocio_transform *self, int index)
{
    return &self->ops[index];
}

void ocio_apply(const ocio_transform *self, int first, int end, float (*colors)[4], size_t count)
{
    ocio::PackedImageDesc image(colors, static_cast<long>(count), 1, 4);
    for (int i = first; i < end; i++)
        self->processors[i]->apply(image);
}
