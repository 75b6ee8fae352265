"""The design review, in the process that runs the student's code."""

from coursekit.model.criteria import Review
from coursekit.model.errors import CourseError
from coursekit.review.reviewer import import_exercises, review
from coursekit.run.job import Job
from coursekit.run.recorder import Recorder


def review_job(job: Job, recorder: Recorder) -> Review:
    """Review a job's stage. Nothing that goes wrong here may cost the run its results."""
    try:
        criteria = job.stage.criteria
        if not any(criterion.check for criterion in criteria):
            return Review()
        with recorder.guarding():
            try:
                import_exercises(job.stage)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                return Review(problem=f"Importing it raises {type(error).__name__}.")
            return review(job.stage, criteria)
    except CourseError as error:
        return Review(problem=str(error))
    except Exception as error:
        return Review(problem=f"The review could not follow it ({type(error).__name__}).")
