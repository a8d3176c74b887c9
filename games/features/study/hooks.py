from games.models import Solved
from games.services.belongings import Belonging

BELONGINGS = [Belonging(Solved, "user")]
