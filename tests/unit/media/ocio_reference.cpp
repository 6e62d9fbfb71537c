#include "ocio_reference.h"

#include <OpenColorIO/OpenColorIO.h>
#include <sstream>

namespace ocio = OCIO_NAMESPACE;

void ocio_reference(const char *config, const char *from, const char *to, const char *view, float *rgb, long count)
{
    ocio::ClearAllCaches();
    std::istringstream text(config);
    const ocio::ConstConfigRcPtr parsed = ocio::Config::CreateFromStream(text);
    const ocio::FileTransformRcPtr file = ocio::FileTransform::Create();
    file->setSrc(to);
    file->setInterpolation(ocio::INTERP_BEST);
    const ocio::ConstProcessorRcPtr whole = !from  ? parsed->getProcessor(file)
                                            : view ? parsed->getProcessor(from, to, view, ocio::TRANSFORM_DIR_FORWARD)
                                                   : parsed->getProcessor(from, to);
    ocio::PackedImageDesc image(rgb, count, 1, 3);
    whole->getOptimizedCPUProcessor(ocio::OPTIMIZATION_NONE)->apply(image);
}
